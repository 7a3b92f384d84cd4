// A unit in words.

const GUISES = { camouflage: "Camouflaged", "impersonation-2": "Impersonation 2" };

/** What is known of a unit on the table, a line each. */
export const unitNotes = ({ square, guise, profile, arm, wounds, damage, item, gift }) => [
  [square, GUISES[guise], profile && `ARM ${arm} · W\u00a0${wounds - damage}/${wounds}`]
    .filter(Boolean)
    .join(" · "),
  profile?.skills.join(", "),
  item && `Carries: ${item}`,
  gift && `Gift: ${gift}`,
];
