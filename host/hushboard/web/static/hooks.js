// More that a game's panels.js may replace, beside what is in plain.js.

/** What the Sensor button does in this game, in a word such as "Measure". Null if it does nothing. */
export const sensor = (_view) => "";

/** Replaces "Blue to move" or "Victory for the hunters", if it returns a text. */
export const headline = (_view, _seats) => null;

/** What a seat's phone shows under the headline while it has no move. It gets what `asides` does. */
export const idle = (_hand) => null;

/**
 * Room for what is not squares, such as cards. The table screen, for which `seat` is null, has it above the
 * map. A phone has it instead of the map, and then scrolls as one column.
 */
export const stage = (_view, _seats, _seat) => null;

/** A few public words under a seat's name on the table screen, such as "Out" or "2 wounds". */
export const seatNote = (_view, _seat) => null;
