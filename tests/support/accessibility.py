from axe_playwright_python.sync_playwright import Axe

# Colours are judged at rest, not in the middle of a fade.
FINISH_ANIMATIONS = """() => {
    for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
    }
}"""
# The themes differ in nothing else.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def assert_accessible(page):
    """axe finds no violation on the page as it stands, in the dark theme or the light one."""
    for theme, rules in [("dark", {}), ("light", {"runOnly": COLOUR_RULES})]:
        page.emulate_media(color_scheme=theme)
        page.evaluate(FINISH_ANIMATIONS)
        results = Axe().run(page, options={"resultTypes": ["violations"], **rules})
        assert results.violations_count == 0, f"{theme} theme:\n{results.generate_report()}"
