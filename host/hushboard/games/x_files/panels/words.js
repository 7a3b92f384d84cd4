// Names and counts, as every panel says them.

import { capitalised } from "/static/words.js";

export const playerAt = (view, seat) => (seat === "syndicate" ? view.syndicate : view.agents[seat]);

export const caseNamed = (view, name) => view.cases.find((each) => each.name === name);

export const forPrice = (cost) => `for ${cost || "free"}`;

export const priced = (cost) => (cost ? `costs ${cost}` : "free");

export const the = (region) => `the ${capitalised(region)}`;

export const ofType = (choices, type) => choices.filter((choice) => choice.type === type);
