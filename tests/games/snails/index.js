// The page for Snails.

import { button, html } from "../../dom.js";
import { liveText } from "../../redraw.js";

export const styles = ["snails.css"];

export function createGame(table) {
  const places = liveText(html("p", { class: "snails" }), () => {
    const { positions } = table.state.race;
    return `Even ${positions.Even}, Odd ${positions.Odd}`;
  });
  return {
    element: html("main", {}, places, button("Throw a one", () => table.send({ type: "roll", face: 1 }))),
    title: () => "Snails",
    figure: ({ race }, snail) => `${snail} → ${race.positions[snail]}`,
    canRoll: () => true,
    menuItems: () => [],
  };
}
