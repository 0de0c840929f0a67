// A number as people write it, turned into Python.
import { phrase } from "./words.js";

const ADVICE = phrase("write_a_number");

function plain(digits) {
  const thousands = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits);
  if (thousands && /^\d+,\d+$/.test(digits)) {
    const [whole, decimal] = ["", "."].map((mark) => digits.replace(",", mark));
    throw new RangeError(phrase("ambiguous", { digits, whole, decimal }));
  }
  const number = thousands ? digits.replaceAll(",", "") : digits.replace(",", ".");
  if (!/^(\d+\.?\d*|\.\d+)$/.test(number)) throw new RangeError(`${phrase("not_one_number", { digits })} ${ADVICE}`);
  return number.replace(/^0+(?=\d)/, "");
}

/** Arithmetic is allowed, and an empty box is the starter's `...`. Throws a RangeError that says what to mend. */
export function asPython(typed) {
  const signs = { "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/", "^": "**", "。": "." };
  const text = typed
    .replace(/[⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/(\d)([¼-¾⅐-⅞])/g, "$1 $2")
    .normalize("NFKC")
    .replace(/./g, (sign) => signs[sign] ?? sign)
    .trim();
  if (!text) return "...";
  const python = text
    .replace(/(?<![\d.,])\d{1,3}( \d{3})+(?![\d/])/g, (digits) => digits.replaceAll(" ", ""))
    .replace(/[\d.,]+/g, plain)
    .replace(/([\d.]+) *%/g, "($1 / 100)")
    .replace(/\b(sqrt|exp)\(/g, "np.$1(")
    .replace(/\bln\(/g, "np.log(");
  // Shrink the arithmetic to one mark. Whatever else is left was not arithmetic.
  let shape = python.replace(/np\.\w+/g, "").replace(/[\d.]+(e[-+]?\d+)?/gi, "\0").replaceAll(" ", "");
  for (let before; before !== shape; ) {
    before = shape;
    shape = shape.replace(/\(\0\)|\0(\*\*|[-+*/])\0|(?<![\0)])[-+]\0/, "\0");
  }
  if (shape !== "\0") throw new RangeError(`${phrase("unreadable", { text: typed.trim() })} ${ADVICE}`);
  return python;
}
