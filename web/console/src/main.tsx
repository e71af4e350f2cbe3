import { render } from "preact";
import { App } from "./App.tsx";
import { resume } from "./state/session.ts";
import "./styles/index.css";

void resume();
const root = document.getElementById("app");
if (root) render(<App />, root);
