// The kinds of page, by the name that each has in an address.

import type { ComponentType } from "preact";

import type { Guide } from "./data/guide";
import { Results } from "./search/Results";
import { Changes } from "./views/Changes";
import { Depth } from "./views/depth/Depth";
import { ElementPage } from "./views/Element";
import { FloorPage } from "./views/floor/Floor";
import { ItemPage } from "./views/Item";
import { Bestiary, ItemList, PlaceList, SpellList } from "./views/lists";
import { MonsterPage } from "./views/Monster";
import { PlacePage } from "./views/Place";
import { SpellPage } from "./views/Spell";

export interface Route {
  name: string;
  View: ComponentType;
  /** The text of its tab, if it has one. */
  title?: string;
  /** Otherwise, the route whose tab it comes under. */
  tab?: string;
}

/** The first is shown for an address that names none. */
export const routesOf = (guide: Guide): Route[] => [
  { name: "floor", title: "Floors", View: FloorPage },
  { name: "monsters", title: "Bestiary", View: Bestiary },
  { name: "items", title: "Items", View: ItemList },
  { name: "spells", title: "Spells", View: SpellList },
  { name: "places", title: "Places", View: PlaceList },
  { name: "depth", title: "Depth", View: Depth },
  ...(guide.comparison ? [{ name: "changes", title: "Changes", View: Changes }] : []),
  { name: "monster", tab: "monsters", View: MonsterPage },
  { name: "element", tab: "monsters", View: ElementPage },
  { name: "item", tab: "items", View: ItemPage },
  { name: "spell", tab: "spells", View: SpellPage },
  { name: "place", tab: "places", View: PlacePage },
  { name: "map", tab: "places", View: PlacePage },
  { name: "search", View: Results },
];
