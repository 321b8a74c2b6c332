// The entry that anywidget loads for `hc.quiz`.
import { renderQuiz } from "./front.js";

export default { render: renderQuiz };
