package integrations

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// The repository is also a plugin marketplace, whose one plugin is in the marketplace
// folder. Hosts install it themselves, so all that is here is how doctor finds it.

//go:generate go test -run TestMarketplaceIsCurrent -update-marketplace

// isOurPlugin reports whether an id, which is NAME@MARKETPLACE, is our plugin's. It may
// have come through any marketplace.
func isOurPlugin(id string) bool { return strings.HasPrefix(id, bareName+"@") }

// enablesPlugin returns the settings file that turns our plugin on, or "". The first
// file that mentions the plugin decides.
func enablesPlugin(files ...string) string {
	plugins := edit.Path{"enabledPlugins"}
	for _, file := range files {
		doc, mentioned := edit.ParseJSON(edit.Peek(file), nil), false
		for _, id := range doc.Keys(plugins) {
			if !isOurPlugin(id) {
				continue
			}
			if mentioned = true; doc.Raw(plugins.Key(id)) == "true" {
				return file
			}
		}
		if mentioned {
			break
		}
	}
	return ""
}
