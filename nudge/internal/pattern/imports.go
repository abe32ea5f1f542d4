package pattern

import "strings"

// importForms are the texts around a module's name in a search for its importers.
var importForms = []struct{ before, after string }{
	{"from ", " import"},
	{"from '", "'"},
	{`from "`, `"`},
	{`import "`, `"`},
	{"import " + markGap, ""},
	{"import" + markGap, ""},
}

// importedModule returns the module whose importers a shape looks for.
func importedModule(shape string) (string, bool) {
	shape = strings.Trim(shape, " "+markStart+markBlank+markGap)
	for _, form := range importForms {
		rest, before := strings.CutPrefix(shape, form.before)
		module, after := strings.CutSuffix(rest, form.after)
		if before && after && isModule(module) {
			return module, true
		}
	}
	return "", false
}

// isModule refuses relative paths, which mean nothing to cymbal, and capitals,
// which mark an imported name rather than a module.
func isModule(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	return len(name) >= minName && len(name) <= maxName && strings.IndexByte(letters+"@", name[0]) >= 0 &&
		strings.Trim(name, letters+"0123456789_@./-") == "" && !keywords.Has(name) && !stockWords.Has(name)
}
