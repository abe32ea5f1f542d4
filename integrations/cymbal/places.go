package cymbal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A result has the fields of search, refs and impls.
type result struct {
	Name, Kind, Target string
	File               string // absolute
	Path               string `json:"rel_path"`
	Line               int
	StartLine          int `json:"start_line"`
	EndLine            int `json:"end_line"`
	Context            []string
	Worktree           string
}

// root returns the folder that was indexed, or "" if the result doesn't show it.
func (r result) root() string {
	root, ok := strings.CutSuffix(filepath.ToSlash(r.File), "/"+filepath.ToSlash(r.Path))
	if !ok {
		return ""
	}
	return filepath.Clean(root)
}

// isIn reports whether a result is from the project that was asked about. From v0.13.4
// cymbal also answers from sibling worktrees, and only search says so. $CYMBAL_DB may be
// the index of any folder.
func (r result) isIn(ix index) bool {
	switch {
	case r.Worktree != "":
		return false
	case r.File == "":
		return true
	case ix.root == "": // without a repository, the indexed folder may be above or below the agent
		return isWithin(r.root(), ix.dir) || isWithin(ix.dir, r.root())
	}
	rel, err := filepath.Rel(ix.root, r.File)
	return err == nil && filepath.ToSlash(rel) == filepath.ToSlash(r.Path)
}

func isWithin(folder, path string) bool {
	rel, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rel)
}

// parsePlaces reads cymbal's output, which for refs is one object for each name.
func parsePlaces(output []byte, verb nudge.Verb, ix index) (places []nudge.Place, err error) {
	source := sourceReader{budget: maxSourceRead}
	kind := map[nudge.Verb]string{nudge.VerbRefs: "call", nudge.VerbImpls: "implementer"}[verb]
	for decoder := json.NewDecoder(bytes.NewReader(output)); ; {
		var reply struct{ Results json.RawMessage }
		if err = decoder.Decode(&reply); err != nil {
			break
		}
		var results []result
		if results, err = parseResults(reply.Results); err != nil {
			break
		}
		for _, r := range results {
			place := nudge.Place{
				Name: cmp.Or(r.Target, r.Name), Kind: cmp.Or(kind, r.Kind), File: filepath.ToSlash(r.Path),
				Line: cmp.Or(r.StartLine, r.Line), EndLine: r.EndLine, Text: strings.Join(r.Context, " "),
			}
			if place.Name == "" {
				return nil, errors.New("cymbal printed a result without a name")
			}
			if r.isIn(ix) {
				places = append(places, source.describe(cmp.Or(ix.root, r.root()), place))
			}
		}
		// Only refs and impls may leave out the list. Search prints one or fails.
		if isSearch := kind == ""; isSearch && results == nil {
			return nil, errors.New("cymbal search printed no list of results")
		}
		if !decoder.More() {
			return places, nil
		}
	}
	return nil, fmt.Errorf("cymbal's output is not what was expected: %w", err)
}

// parseResults reads a list, or what impls prints for several names: a list for each.
func parseResults(data []byte) (results []result, err error) {
	if !bytes.HasPrefix(data, []byte("{")) {
		err = json.Unmarshal(data, &results)
		return results, err
	}
	var byName map[string]struct{ Results []result }
	err = json.Unmarshal(data, &byName)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		results = append(results, byName[name].Results...)
	}
	return results, err
}
