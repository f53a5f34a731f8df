package redisstore

import (
	"reflect"
	"strings"
	"testing"
)

func TestURLForms(t *testing.T) {
	for url, want := range map[string]config{
		"redis://db":                             {topology: standalone, addrs: []string{"db:6379"}, prefix: "quadmud"},
		"redis://:p@ss+%2F@[::1]:7/2?prefix=b\n": {topology: standalone, addrs: []string{"[::1]:7"}, db: 2, prefix: "b", login: login{"", "p@ss+/"}},
		"redis+cluster://u:p@a,b:7000/":          {topology: cluster, addrs: []string{"a:6379", "b:7000"}, prefix: "quadmud", login: login{"u", "p"}},
		"redis+sentinel://a,b:5/main/1?sentinel_username=s&sentinel_password=x+y": {
			topology: sentinel, addrs: []string{"a:26379", "b:5"}, masterName: "main", db: 1, prefix: "quadmud", sentinelLogin: login{"s", "x+y"},
		},
	} {
		if got, err := parseURL(url); err != nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("%s: got %+v, %v", url, got, err)
		}
	}
}

func TestAWrongURLIsExplainedWithoutItsPassword(t *testing.T) {
	for url, want := range map[string]string{
		"db:6379":                           "must begin with redis://",
		"http://:hunter2@db":                "must begin with redis://",
		"redis://":                          "host or port",
		"redis://:hunter2":                  "host or port",
		"redis://user:hunter2":              "host or port",
		"redis://:hunter2@db:port":          "host or port",
		"redis://hunter2@db":                ":PASSWORD@HOST",
		"redis://:hunter2%@db":              "%25",
		"redis://user:12/hunter2@db":        "%2F",
		"redis://:hunter2#@db":              "%23",
		"redis://:a?hunter2@db":             "%3F",
		"redis://:hunter2@a,b":              "several hosts",
		"redis://:hunter2@db/zero":          "number of a database",
		"redis://db?password=hunter2":       "unknown option",
		"redis://db?ca=ca.pem":              "with rediss",
		"redis://db?prefix=a}b":             "prefix",
		"rediss://:hunter2@db?ca=none.pem":  "ca cannot be read",
		"rediss://db?ca=url.go":             "no PEM",
		"rediss://db?cert=url.go":           "cert and key",
		"redis+sentinel://:hunter2@db":      "MASTER",
		"redis+cluster://:hunter2@db:700/1": "only database 0",
	} {
		if _, err := parseURL(url); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q", url, err, want)
		}
	}
}
