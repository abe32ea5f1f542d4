package hosts

import "github.com/cymbal-hook/cymbal-hook/integrations/internal/target"

func aider(s site) Setup {
	const config, primer = ".aider.conf.yml", ".aider.cymbal.md"
	// Relative paths follow the directory that aider is started in.
	list := target.ReadList{Path: s.InRoot(config), Item: primer, Primer: s.InRoot(primer), Replaces: s.InHome(config)}
	if s.Scope == user {
		list = target.ReadList{Path: s.InHome(config), Item: "~/" + primer, Primer: s.InHome(primer), ReplacedBy: s.InRoot(config)}
	}
	return Setup{
		Rules: targets{target.Rules{Host: "aider", Path: list.Primer}, list},
		signs: []string{s.InHome(".aider"), s.InHome(config)},
	}
}
