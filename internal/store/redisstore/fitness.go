package redisstore

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/redis/go-redis/v9"
)

// oldestRedis is the first version with all that is used here.
var oldestRedis = []int{6, 2}

// unfit says why a Redis that answers cannot be used, and the cure. It follows
// the words "Redis at HOST".
type unfit string

func (u unfit) Error() string { return string(u) }

func isUnfit(err error) bool {
	_, ok := errors.AsType[unfit](err)
	return ok
}

const errHalfRestored = unfit("holds a restore that has not finished: wait for it, or run `quadmud restore` again")

// info is the fields of a reply to INFO.
type info map[string]string

func readInfo(ctx context.Context, client *redis.Client, section string) (info, error) {
	reply, err := client.Info(ctx, section).Result()
	return parseInfo(reply), err
}

func parseInfo(reply string) info {
	fields := info{}
	for line := range strings.Lines(reply) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), ":"); ok {
			fields[name] = value
		}
	}
	return fields
}

func (i info) checkVersion() error {
	version := make([]int, 2)
	if _, err := fmt.Sscanf(i["redis_version"], "%d.%d", &version[0], &version[1]); err != nil || slices.Compare(version, oldestRedis) < 0 {
		return unfit(fmt.Sprintf("is version %.20s, and quadmud needs Redis %d.%d or later, or Valkey: upgrade it",
			cmp.Or(i["redis_version"], "unknown"), oldestRedis[0], oldestRedis[1]))
	}
	return nil
}

func (i info) checkMode(want topology) error {
	if mode := topology(cmp.Or(i["redis_mode"], i["server_mode"], string(want))); mode != want {
		return unfit(fmt.Sprintf("runs in %.20s mode: write its URL as %s", mode, mode.form()))
	}
	return nil
}

func (i info) checkMaster() error {
	if i["role"] != "master" {
		return unfit("is a replica: give the master's address, or use " + sentinel.form())
	}
	return nil
}

// hasReplica leaves out one that is still copying, as a tool taking a dump is.
func (i info) hasReplica() bool {
	for name, value := range i {
		if strings.HasPrefix(name, "slave") && strings.Contains(value, "state=online") {
			return true
		}
	}
	return false
}

// checkFormat accepts none, which is a Redis that has not been used yet.
func checkFormat(format string) error {
	switch version, _ := strconv.Atoi(format); {
	case format == "" || format == currentFormat:
		return nil
	case format == restoring:
		return errHalfRestored
	case version > formatVersion:
		return unfit(fmt.Sprintf("was written by a newer quadmud (format %d; this one reads %d) and has not been changed: upgrade quadmud", version, formatVersion))
	default:
		return unfit("has keys under this prefix that are not quadmud's, and has not been changed: add ?prefix=NAME to the URL")
	}
}

// explain returns one line that says what is wrong and what to do.
func (c *config) explain(err error) error {
	if why, ok := errors.AsType[unfit](err); ok {
		return fmt.Errorf("%s %w", c.describe(), why)
	}
	cure := "check that it is running there, or leave out --redis to use the embedded store"
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case redis.IsAuthError(err) || redis.HasErrorPrefix(err, "AUTH"):
		cure = "check the user and password in the URL, as in redis://USER:PASSWORD@HOST"
	case redis.IsPermissionError(err) || strings.Contains(err.Error(), "can't run this command"):
		cure = fmt.Sprintf("give its user the rules ~{%[1]s}:* resetchannels &{%[1]s}:* +@all -@dangerous +info +config|get", c.prefix)
	case redis.IsLoadingError(err):
		cure = "try again when it has loaded its data"
	case untrusted:
		cure = "use the name on its certificate, and add ?ca=FILE to the URL if a private authority signed it"
	case c.tls == nil && (errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET)):
		cure = "if it expects TLS, begin the URL with rediss"
	case c.tls != nil && !errors.Is(err, syscall.ECONNREFUSED):
		cure = "check that it speaks TLS there, and add ?cert=FILE&key=FILE to the URL if it asks for a certificate"
	}
	return fmt.Errorf("cannot use %s (%s): %s", c.describe(), c.redact(err), cure)
}

// warnings says how a Redis's settings weaken the promise of Saved.
func warnings(ctx context.Context, client *redis.Client) []string {
	settings := map[string]string{}
	for _, name := range []string{"appendonly", "appendfsync", "no-appendfsync-on-rewrite", "maxmemory-policy"} {
		reply, err := client.ConfigGet(ctx, name).Result()
		if settings[name] = reply[name]; err != nil {
			return []string{"Redis does not show its settings (CONFIG GET). Unless they are appendonly yes, appendfsync always and " +
				"maxmemory-policy noeviction, Saved means only that Redis has the result in memory"}
		}
	}
	var found []string
	switch {
	case settings["appendonly"] != "yes":
		found = append(found, "Redis has no append-only file, so Saved means only that it has the result in memory: "+
			"if Redis crashes, all since its last snapshot is lost. Set appendonly yes and appendfsync always")
	case settings["appendfsync"] != "always":
		found = append(found, "Redis does not sync every write (appendfsync "+settings["appendfsync"]+"), so Saved means written but not yet on disk: "+
			"if Redis or its machine crashes, the last seconds of results can be lost. Set appendfsync always")
	case settings["no-appendfsync-on-rewrite"] == "yes":
		found = append(found, "Redis does not sync while it rewrites its log, so Saved then means written but not yet on disk. Set no-appendfsync-on-rewrite no")
	}
	if policy := settings["maxmemory-policy"]; strings.HasPrefix(policy, "allkeys") {
		found = append(found, "Redis may delete any key (maxmemory-policy "+policy+"), so Saved means only until it runs short of memory: "+
			"whole boards can vanish. Set maxmemory-policy noeviction")
	}
	return found
}
