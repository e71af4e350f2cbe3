import { render } from "preact";
import { App } from "./App.tsx";
import { followNotifications } from "./state/push.ts";
import { resumeTab } from "./state/session.ts";
import "./styles/index.css";

resumeTab();
followNotifications();
const root = document.getElementById("app");
if (root) render(<App />, root);
