// The file that `romdelve report` writes, used as a reader would.

import { inEachBrowser } from "./browser";
import { comparing } from "./guide/comparing";
import { facts } from "./guide/facts";
import { makeGuides } from "./guide/guides";
import { darkness, layout } from "./guide/layout";
import { keepingThePlace } from "./guide/place";
import { searching } from "./guide/search";

const folder = makeGuides();
inEachBrowser(folder, (test) => [facts, keepingThePlace, searching, comparing, layout].forEach((group) => group(test)));
inEachBrowser(folder, darkness, { isDark: true });
