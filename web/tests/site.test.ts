// The site that web/build-site makes. Whatever it shows or downloads is compared with the command line's.

import { inEachBrowser } from "./browser";
import { fighting } from "./site/battles";
import { browsing } from "./site/browsing";
import { changing } from "./site/changes";
import { opening } from "./site/files";
import { keeping } from "./site/keeping";
import { layout } from "./site/layout";
import { loading } from "./site/loading";
import { playing } from "./site/play";
import { searching } from "./site/search";
import { DOWNLOADS, SITE } from "./site/visit";

const groups = [opening, keeping, changing, playing, searching, fighting, browsing, loading, layout];
inEachBrowser(SITE, (test) => groups.forEach((group) => group(test)), { downloads: DOWNLOADS });
