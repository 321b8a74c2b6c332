import { renderExplore } from "../activities/explore.js";

export default { render: renderExplore };
