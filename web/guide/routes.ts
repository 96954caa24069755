// The kinds of page, by the name that each has in an address.

import type { ComponentType } from "preact";

import type { Guide } from "./data/guide";

export interface Route {
  name: string;
  View: ComponentType;
  /** The text of its tab, if it has one. */
  title?: string;
  /** Otherwise, the route whose tab it comes under. */
  tab?: string;
}

export const routesOf = (_guide: Guide): Route[] => [];
