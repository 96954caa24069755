// What every part of the page can ask for.

import { type ComponentType, createContext } from "preact";
import { useContext, useReducer } from "preact/hooks";

import type { Book } from "./data/book";
import type { Journey } from "./place/journey";
import type { Route } from "./routes";

/** What a page with an engine behind it adds to the guide. */
export interface Tools {
  /** More pages, each at the address `#name`. */
  sections: Route[];
  MapPicture?: ComponentType<{ map: number; tile?: { x: number; y: number } }>;
  MonsterFile?: ComponentType<{ monster: number }>;
  LevelCurve?: ComponentType;
}

export interface Surroundings {
  journey: Journey;
  book: Book | null;
  tools: Tools;
}

export const PageContext = createContext<Surroundings | null>(null);

export function useSurroundings(): Surroundings {
  const surroundings = useContext(PageContext);
  if (!surroundings) throw new Error("this part must be inside a Page");
  return surroundings;
}

/** Where the reader is, and the ways to move. */
export const usePlace = (): Journey => useSurroundings().journey;

export function useBook(): Book {
  const { book } = useSurroundings();
  if (!book) throw new Error("this part needs a guide");
  return book;
}

/** A function that draws the caller again, for state that lives outside it. */
export const useRedraw = (): (() => void) => useReducer<number, void>((count) => count + 1, 0)[1];
