package hosts

import (
	"path/filepath"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
)

func cursor(s site) Setup {
	hooks := target.Settings{
		Host: "cursor", Path: s.Path("cursor", "hooks.json"), Flat: true, InText: true,
		Syntax: target.CommentsAndCommas, Events: hostconfig.CursorEvents,
	}
	rules := target.Rules{Host: "cursor", Path: s.Path("cursor", "rules/cymbal.mdc"), Header: string(formats.MDC.Remind(formats.Payload{}, "", ""))}
	ignored := slices.DeleteFunc(filesBelow(s.Path("cursor", "rules")), func(path string) bool { return filepath.Ext(path) != ".md" })
	return Setup{Hooks: targets{hooks}, Rules: targets{rules}, Ignored: ignored}
}
