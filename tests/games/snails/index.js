// The page for Snails.

import { button, html } from "../../dom.js";

export const styles = ["snails.css"];

export const setUp = (table, start) => start({});

export function createGame(table) {
  const places = html("p", { class: "snails" });
  return {
    element: html("main", {}, places, button("Throw a one", () => table.send({ type: "roll", face: 1 }))),
    title: () => "Snails",
    canRoll: () => true,
    menuItems: () => [],
    update({ race }) {
      places.textContent = `Even ${race.positions.Even}, Odd ${race.positions.Odd}`;
    },
  };
}
