import { render } from "preact";
import { App } from "./App.tsx";
import { resumeTab } from "./state/session.ts";
import "./styles/index.css";

resumeTab();
const root = document.getElementById("app");
if (root) render(<App />, root);
