import pytest

from tests.browser.test_accessibility import pages_of, take_over
from tests.circles.friends import Friend
from tests.site.world import build_world

#: Right to left, and each letter as wide as a word.
WIDEST_NAME = "\ufdfd" * 29
FAULTS = r"""() => {
  const faults = [], box = (each) => each.getBoundingClientRect();
  const textOf = (node) => {
    const range = new Range();
    range.selectNodeContents(node);
    return range;
  };
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  for (const tab of document.querySelectorAll(".tabs a"))
    if (box(tab).right > innerWidth) faults.push(`off the screen: ${tab.innerText}`);
  const links = [...document.querySelectorAll(".masthead nav a:not(.account)")];
  const words = links.map((link) => box(textOf(link.firstChild)));
  if (words.slice(1).some((word, before) => word.left - words[before].right < 8))
    faults.push("the header's words run together");
  const tabs = [...document.querySelectorAll(".tabs a")];
  if (new Set(tabs.map((tab) => box(tab).top)).size > 1) faults.push("two rows of tabs");
  for (const svg of document.querySelectorAll("svg"))
    if (box(svg).height === 150) faults.push("a drawing has no style");
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode, range = new Range();
    const isOnlySpoken = box(node.parentElement).width <= 1;
    if (isOnlySpoken || getComputedStyle(node.parentElement).hyphens === "auto") continue;
    for (const word of node.data.matchAll(/[а-яё]{2,}/gi)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      // A word that ends in an ellipsis has two boxes on one line.
      const lines = new Set([...range.getClientRects()].map((each) => each.top));
      if (lines.size > 1) faults.push(`broken word: ${word[0]}`);
    }
  }
  return [...new Set(faults)];
}"""


@pytest.mark.full
def test_every_page_fits_the_narrowest_phone_in_russian(open_page, live_server, commander, owner):
    world = build_world(commander, owner, enemy=WIDEST_NAME, army_name=WIDEST_NAME)
    page = open_page(viewport={"width": 320, "height": 568}, locale="ru")

    def faults(url):
        page.goto(url)
        return [(url, fault) for fault in page.evaluate(FAULTS)]

    organiser = Friend.opening("Ann")
    Friend.joining(organiser.circle, "Ivan", commander)
    plan_url = organiser.pick("fronts:").plan_url

    found = faults("/")
    take_over(page, owner, live_server)
    for url in [*pages_of(world, owner), plan_url]:
        found += faults(url)

    assert not found, "\n".join(map(str, found))
