// The entry of the file that `romdelve report` writes.

import { render } from "preact";

import { Page } from "./Page";

const guide = JSON.parse(document.getElementById("guide")?.textContent ?? "null");
render(<Page guide={guide} tools={{ sections: [] }} />, document.getElementById("page") ?? document.body);
