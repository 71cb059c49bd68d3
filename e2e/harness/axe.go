package harness

import (
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// Audit runs axe-core on the page as it stands, and fails the test for each serious or critical finding.
func (tab *Tab) Audit(what string) {
	tab.t.Helper()
	if !Call[bool](tab, `() => 'axe' in window`) {
		script, err := os.ReadFile(filepath.Join(Root(), "web", "node_modules", "axe-core", "axe.min.js"))
		tab.check(err)
		Run(tab, chromedp.Evaluate[bool](string(script)+"\n;true"))
	}
	const audit = `async () => {
		// Contrast is measured on what is at rest.
		for (const animation of document.getAnimations()) if (animation.effect.getTiming().iterations !== Infinity) animation.finish()
		const { violations } = await axe.run({ resultTypes: ['violations'], preload: false })
		return violations.flatMap(({ id, nodes }) => nodes
			.filter(({ impact }) => impact === 'serious' || impact === 'critical')
			.map(({ target, failureSummary }) => id + ' at ' + target + ': ' + failureSummary))
	}`
	for _, finding := range Call[[]string](tab, audit) {
		tab.t.Errorf("%s: %s", what, finding)
	}
}
