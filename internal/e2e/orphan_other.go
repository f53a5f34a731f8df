//go:build !linux

package e2e

import "os/exec"

// dieWithTests is beyond this system.
func dieWithTests(*exec.Cmd) {}
