// Read [{tex, display}] as JSON. Write each formula's HTML or its error, and the styles that they need.
const jobs = JSON.parse(require("fs").readFileSync(0, "utf8"));

require(process.argv[2])
  .init({
    loader: { load: ["input/tex-full", "output/chtml", "a11y/assistive-mml"] },
    tex: {
      packages: { "[-]": ["noerrors", "noundefined", "physics"] },
      formatError: (_, error) => {
        throw error;
      },
    },
    chtml: { fontURL: "." },
  })
  .then((MathJax) => {
    const { adaptor } = MathJax.startup;
    const formulas = jobs.map(({ tex, display }) => {
      try {
        return { html: adaptor.outerHTML(MathJax.tex2chtml(tex, { display })) };
      } catch (error) {
        return { error: error.message };
      }
    });
    console.log(JSON.stringify({ formulas, css: adaptor.textContent(MathJax.chtmlStylesheet()) }));
  });
