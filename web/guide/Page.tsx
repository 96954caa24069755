// The whole page: its tabs, and the view that the address names.

import { useLayoutEffect, useMemo } from "preact/hooks";

import { PageContext, type Tools, useRedraw } from "./context";
import { Book } from "./data/book";
import type { Guide } from "./data/guide";
import { Footer } from "./Footer";
import { Header } from "./Header";
import { Journey } from "./place/journey";
import { type Route, routesOf } from "./routes";

import "./style/index.css";

/** Without a guide only the tools are shown, and the address is kept for when there is one. */
export function Page({ guide, tools }: { guide: Guide | null; tools: Tools }) {
  const redraw = useRedraw();
  const journey = useMemo(() => new Journey(), []);
  journey.onChange = redraw;
  const book = useMemo(() => guide && new Book(guide), [guide]);

  const routes: Route[] = [...(guide ? routesOf(guide) : []), ...tools.sections];
  const named = routes.find((route) => route.name === journey.place.view);
  const route = named ?? routes[0];
  useLayoutEffect(() => journey.drawn(Boolean(named ?? guide)));
  useLayoutEffect(() => {
    const names = [document.querySelector("h1")?.textContent, guide?.image.label ?? "romdelve"];
    document.title = names.filter(Boolean).join(" · ");
  });

  return (
    <PageContext.Provider value={{ journey, book, tools }}>
      <Header routes={routes} current={route?.tab ?? route?.name} />
      <main>{route && <route.View key={route.name} />}</main>
      {guide && <Footer guide={guide} />}
      <div class="to-top">
        <button aria-label="Back to the top" onClick={() => scrollTo(0, 0)}>
          ↑
        </button>
      </div>
    </PageContext.Provider>
  );
}
