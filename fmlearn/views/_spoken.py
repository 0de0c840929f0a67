"""What a screen reader gets from an explorer in JupyterLab.

ipywidgets gives a slider no name and has it announce its index, and an image no alt text. It has no setting
for any of these, so a short script supplies them. Where scripts are not run, the explorer still works.

The script also tells every reader when the kernel has gone, because the controls then move and do nothing.
"""

from __future__ import annotations

import json

import ipywidgets as widgets

from fmlearn.language import tr

_SCRIPT = """
(function label({ sliders, alt, still }, tries) {
  const box = element.closest(".fmlearn-explorer");
  const handles = box?.querySelectorAll("[role=slider]");
  const image = box?.querySelector(".widget-image");
  if (!image || handles.length < sliders.length) { // the views are built in no fixed order
    if (tries) setTimeout(label, 200, { sliders, alt, still }, tries - 1);
    return;
  }
  image.alt = alt;
  box.querySelector(".widget-label.fmlearn-reading").role = "status";
  const notice = Object.assign(document.createElement("em"), { role: "status" });
  box.before(notice);
  new MutationObserver(() => {
    notice.textContent = box.matches(".jupyter-widgets-disconnected") ? still : "";
  }).observe(box, { attributeFilter: ["class"] });
  sliders.forEach(([name, texts], at) => {
    const handle = handles[at];
    const announce = () => (handle.ariaValueText = texts[Math.round(handle.ariaValueNow)]);
    handle.ariaLabel = name;
    new MutationObserver(announce).observe(handle, { attributeFilter: ["aria-valuenow"] });
    announce();
  });
})(%s, 300);
"""


def spoken(sliders: list[tuple[str, list[str]]], alt: str, reading: widgets.Label) -> widgets.Widget:
    """A box of no height, to go among sliders with these names and texts. It reads out ``reading``."""
    still = tr("This is now a still picture. To make its controls work, choose Run ▸ Run All Cells.")
    script = {
        "application/javascript": _SCRIPT % json.dumps({"sliders": sliders, "alt": alt, "still": still})
    }
    output = widgets.Output(outputs=[{"output_type": "display_data", "data": script, "metadata": {}}])
    reading.add_class("fmlearn-reading")
    return widgets.VBox([reading, output], layout={"height": "0", "margin": "0", "overflow": "hidden"})
