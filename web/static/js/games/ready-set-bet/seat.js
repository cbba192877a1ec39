// A player stays the same person, with the same phone, under a new name.

export const passName = ({ name, passes }) => passes?.[0] ?? name;

export const playerWithPass = ({ players }, pass) => players.find((player) => passName(player) === pass);

let ownPass;

export function followSeat(table, state) {
  const own = playerWithPass(state, ownPass) ?? state.players.find(({ name }) => name === table.seat);
  if (own) [ownPass, table.seat] = [passName(own), own.name];
}
