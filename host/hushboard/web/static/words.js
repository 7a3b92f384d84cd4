// Names, lists and counts in English.

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
