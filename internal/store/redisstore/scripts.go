package redisstore

import (
	_ "embed" // for the scripts

	"github.com/redis/go-redis/v9"
)

var (
	//go:embed lua/commit.lua
	commitSource string
	//go:embed lua/read.lua
	readSource string
	//go:embed lua/range.lua
	rangeSource string
	//go:embed lua/locate.lua
	locateSource string
	//go:embed lua/walk.lua
	walkSource string
	//go:embed lua/tidy.lua
	tidySource string
	//go:embed lua/journal.lua
	journalSource string

	commitScript  = redis.NewScript(commitSource)
	readScript    = redis.NewScript(readSource)
	rangeScript   = redis.NewScript(rangeSource)
	locateScript  = redis.NewScript(locateSource)
	walkScript    = redis.NewScript(walkSource)
	tidyScript    = redis.NewScript(tidySource)
	journalScript = redis.NewScript(journalSource)
)
