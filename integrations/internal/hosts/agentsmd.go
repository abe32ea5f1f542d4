package hosts

import "github.com/cymbal-hook/cymbal-hook/integrations/internal/target"

// agentsMD is for any other agent that reads AGENTS.md, so it is never detected.
func agentsMD(s site) Setup {
	path := s.InRoot("AGENTS.md")
	return Setup{Rules: targets{target.Rules{Host: "agents-md", Path: path, Hides: hiddenFromZed(s, path)}}, signs: []string{}}
}
