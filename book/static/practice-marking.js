// Mark an answer as people type it. A test holds this to fmlearn/practice/marking.py.
import { say } from "./practice-words.js";

const ADVICE = say("no_number");
const SIGNS = { "−": "-", "–": "-", "—": "-", "⁄": "/", "÷": "/", "、": "/", "。": "." };
const SHAPE = /^([-+]?) *([\d.,][\d., ]*?) *(?:(%)|\/ *([\d.,][\d., ]*))?$/;

function unsigned(digits) {
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) {
    const [whole, decimal] = ["", "."].map((mark) => digits.replace(",", mark));
    throw new RangeError(say("ambiguous", { digits, whole, decimal }));
  }
  if (/^[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/.test(digits)) return Number(digits.replace(/[, ]/g, ""));
  if (/^(\d+[.,]?\d*|[.,]\d+)$/.test(digits)) return Number(digits.replace(",", "."));
  throw new RangeError(ADVICE);
}

function readNumber(typed) {
  const apart = typed.replace(/[¼-¾⅐-⅞¹²³⁰-⁹]/g, " $&"); // or 1½ would become 11/2
  const match = SHAPE.exec(apart.normalize("NFKC").replace(/./g, (sign) => SIGNS[sign] ?? sign).trim());
  if (!match) throw new RangeError(ADVICE);
  const [, sign, digits, perCent, denominator] = match;
  const divisor = perCent ? 100 : denominator ? unsigned(denominator) : 1;
  const value = divisor ? unsigned(digits) / divisor : NaN;
  if (!Number.isFinite(value)) throw new RangeError(ADVICE);
  return sign === "-" ? -value : value;
}

const near = (value, known, tolerance) => Math.abs(value - known) <= tolerance + 1e-9 * Math.abs(known);

function describe(value, answer) {
  if (near(value, 100 * answer, 0.5) && Math.abs(value) > 1) return `<p>${say("percentage")}</p>`;
  const shown = Number.isInteger(value) ? value : Number(value.toPrecision(6));
  return `<p>${say(value > answer ? "too_high" : "too_low", { value: `<code>${shown}</code>` })}</p>`;
}

/** Mark a typed number, or the letter of an option. The status is "correct", "wrong" or "unread". */
export function mark(question, typed) {
  let value = typed;
  let same = (known) => value === known;
  try {
    if (!question.options.a) {
      value = readNumber(typed);
      same = (known) => near(value, known, question.tolerance);
    } else if (!typed) throw new RangeError(say("no_option"));
  } catch (error) {
    return { status: "unread", html: `<p>${error.message}</p>` }; // it quotes only digits and a comma
  }
  if (same(question.answer)) return { status: "correct", html: question.solution };
  const mistake = question.mistakes.find(([known]) => same(known));
  return { status: "wrong", html: mistake?.[1] ?? describe(value, question.answer) };
}
