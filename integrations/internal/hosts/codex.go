package hosts

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

func codex(s site) Setup {
	layers, config := s.Layers("codex"), hostconfig.Read(s.At(user).Settings("codex"), s.Settings("codex"))
	hooks := target.Settings{Host: "codex", Path: s.Path("codex", "hooks.json"), Keys: "hooks description", KeepsPositions: true}
	hooks.Vet = func(h target.Hook, seen *target.Inspection) { vetCodexTrust(config[0], h, seen) }
	setup := Setup{
		Hooks:  targets{hooks},
		Plugin: enablingPlugin(config[:1], "plugins"),
		Problems: slices.Concat(switchedOff(s, hostconfig.Policies("codex"), "allow_managed_hooks_only", true),
			switchedOff(s, layers, "features.hooks", false), switchedOff(s, layers, "features.codex_hooks", false), sandboxStops(s, "codex", "Codex")),
	}
	if s.Scope == user { // The sandbox's folder is a path of this computer.
		setup.Hooks = append(setup.Hooks, target.WritableRoot{Path: s.Settings("codex")})
	}
	for _, layer := range layers {
		if layer.Err != nil {
			setup.Problems = append(setup.Problems, target.Broken.At(layer.File, "Codex can't parse it: "+layer.Err.Error(), "correct it"))
		}
	}
	for event := range config[1].Get("hooks").Members() {
		if len(config[1].Get("hooks", event).Items()) > 0 {
			setup.Advice = []string{"Codex will warn that both hooks.json and " + config[1].File + " have hooks; it runs them all, and to end the warning you can move yours to hooks.json"}
		}
	}
	common := repo.CommonDir(s.Root)
	if s.Scope == project && s.InRepo && disk.IsFile(s.InRoot(".git")) && filepath.Base(common) == ".git" {
		setup.MainCheckout = filepath.Dir(common)
		hooks.Path = filepath.Join(setup.MainCheckout, ".codex", "hooks.json")
		if !hooks.HasHooks(s) {
			setup.Problems = append(setup.Problems, target.Broken.At("",
				"in a linked worktree Codex reads only the hooks of the main checkout, "+setup.MainCheckout+", which has none of ours",
				"run `cymbal-hook install codex --scope project` there, or install at user scope"))
		}
	}
	return setup
}

// vetCodexTrust reads Codex's record of a hook, which it keeps under a key such as
// FILE:pre_tool_use:GROUP:ENTRY. Only the user may grant the trust.
func vetCodexTrust(config hostconfig.Value, h target.Hook, seen *target.Inspection) {
	event := strings.NewReplacer("Tool", "_tool", "Use", "_use", "Start", "_start").Replace(h.Event)
	event = strings.ToLower(event)
	position := fmt.Sprintf(":%s:%d:%d", event, h.Group, h.Index)
	record := config.Get("hooks", "state", seen.Path+position)
	if record.Any == nil {
		record = config.Get("hooks", "state", disk.Resolve(seen.Path)+position)
	}
	switch hash := record.Get("trusted_hash").Text(); {
	case record.Get("enabled").Any == false:
		seen.Add(target.Broken, "the "+h.Event+" hook is turned off", "turn it on under /hooks in Codex")
	case hash == "" || len(h.Fields) == 3 && hash != codexHash(event, h): // With other fields, the hash is unknown.
		kind := target.Pending
		if stats, _ := state.StatsFile.Read(); !stats["codex"].LastHeard.IsZero() { // They have run, so the trust was lost.
			kind = target.Broken
		}
		seen.Add(kind, "Codex skips these hooks until you trust them", `start Codex, and trust them under "Hooks need review"`)
	}
}

// codexHash returns the hash by which Codex knows an entry with a type, a command and a time-out.
func codexHash(event string, h target.Hook) string {
	entry := map[string]any{"async": false}
	maps.Copy(entry, h.Fields)
	identity := map[string]any{"event_name": event, "hooks": []any{entry}}
	if h.Matcher != "" {
		identity["matcher"] = h.Matcher
	}
	text, _ := json.Marshal(identity, json.Deterministic(true)) // It came from JSON.
	return fmt.Sprintf("sha256:%x", sha256.Sum256(text))
}
