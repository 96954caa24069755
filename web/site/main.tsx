// The entry of the site.

import { render } from "preact";

import { loadModules } from "./engine";
import { Site } from "./Site";
import { Workbench } from "./workbench";

const workbench = new Workbench();
render(<Site workbench={workbench} />, document.getElementById("page") ?? document.body);
void workbench.run("Loading…", loadModules);
void workbench.resume();
