import { renderQuiz } from "./front.js";

export default { render: renderQuiz };
