// The entry that anywidget loads for `hc.explore`.
import { renderExplore } from "./front.js";

export default { render: renderExplore };
