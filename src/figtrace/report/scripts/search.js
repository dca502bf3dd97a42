// Searching the index that search_index.py writes.

const fold = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

let searchIndex = null;

async function openSearchIndex() {
  if (!searchIndex) {
    const { separators, words, steps } = await load(catalogue.searchIndex);
    searchIndex ??= {
      separators: new RegExp(separators),
      words: words.split("\n"),
      steps: steps.split("\n"),
    };
  }
  return searchIndex;
}

// The query's terms, and the figures that have every one of them.
async function search(query) {
  if (!query.trim()) return { terms: [], found: diagramsFirst };
  const { separators, words, steps } = await openSearchIndex();
  const terms = fold(query).split(separators).filter(Boolean);
  const termsMet = new Uint16Array(figures.length);
  terms.forEach((term, earlierTerms) => {
    words.forEach((word, line) => {
      if (!word.includes(term)) return;
      let rank = 0;
      for (const step of steps[line].split(",")) {
        rank += parseInt(step, 16);
        if (termsMet[rank] === earlierTerms) termsMet[rank] += 1;
      }
    });
  });
  return { terms, found: diagramsFirst.filter(({ rank }) => termsMet[rank] === terms.length) };
}

// Where the terms stand in a text, as ranges for `marked`.
function termRanges(text, terms) {
  if (!terms.length) return [];
  const letters = Array.from(text, fold);
  const owners = letters.flatMap((letter, place) => Array(letter.length).fill(place));
  const folded = letters.join("");
  const ranges = [];
  for (const term of terms) {
    for (let at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + term.length)) {
      ranges.push([owners[at], owners[at + term.length - 1] + 1]);
    }
  }
  return ranges;
}

const withTerms = (text, terms) => marked(text, termRanges(text, terms));
