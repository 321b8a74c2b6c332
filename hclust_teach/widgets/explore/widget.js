import { renderExplore } from "./front.js";

export default { render: renderExplore };
