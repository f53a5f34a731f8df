package text

import "testing"

func TestCompletes(t *testing.T) {
	for typed, want := range map[string]bool{"": true, "th": true, "THE P": true, "po": true, "ond": false, "the ponds": false} {
		if got := Completes(typed)("The Pond"); got != want {
			t.Errorf("%q: %t, want %t", typed, got, want)
		}
	}
	if Completes("")("") {
		t.Error("an empty choice was offered")
	}
}

func TestClip(t *testing.T) {
	for s, want := range map[string]string{"": "", "café": "café", "cafés": "café..."} {
		if got := Clip(s, 4); got != want {
			t.Errorf("%q: %q, want %q", s, got, want)
		}
	}
}
