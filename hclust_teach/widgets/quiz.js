import { renderQuiz } from "../activities/quiz.js";

export default { render: renderQuiz };
