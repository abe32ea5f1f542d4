package hosts

import "github.com/cymbal-hook/cymbal-hook/integrations/internal/target"

func continueDev(s site) Setup {
	const header = "---\nname: cymbal\nalwaysApply: true\n---\n\n"
	return Setup{Rules: targets{target.Rules{Host: "continue", Path: s.Path("continue", "rules/cymbal.md"), Header: header}}}
}
