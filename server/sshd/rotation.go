package sshd

import (
	"bytes"
	"crypto/rand"
	"slices"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// OpenSSH's extension for learning host keys, from its PROTOCOL file.
const (
	listHostKeys  = "hostkeys-00@openssh.com"
	proveHostKeys = "hostkeys-prove-00@openssh.com"
)

// wireString is one of a run of SSH strings.
type wireString struct {
	Value []byte
	Rest  []byte `ssh:"rest"`
}

func (s *Server) hostKeys() []gossh.Signer {
	current, next := s.config.HostKeys.Keys()
	if next == nil {
		return []gossh.Signer{current}
	}
	return []gossh.Signer{current, next}
}

// announceHostKeys has OpenSSH learn the next key, and forget those that are gone.
// A broken link shows in the next step.
func (s *Server) announceHostKeys(conn *gossh.ServerConn) {
	if !isOpenSSH(conn) {
		return
	}
	var list []byte
	keys := s.hostKeys()
	for _, key := range keys {
		list = append(list, gossh.Marshal(wireString{Value: key.PublicKey().Marshal()})...)
	}
	_, _, _ = conn.SendRequest(listHostKeys, false, list)
	if len(keys) > 1 {
		// A client that wants a proof asks for it before it answers this.
		_, _, _ = conn.SendRequest(keepAliveRequest, true, nil)
	}
}

// answerProof sends its own reply, so that no session ends ahead of it: OpenSSH
// leaves with its last session, and would not have learnt the key.
func (s *Server) answerProof(ctx ssh.Context, _ *ssh.Server, request *gossh.Request) (bool, []byte) {
	c := connectionOf(ctx)
	c.proving.Lock()
	defer c.proving.Unlock()
	_ = request.Reply(s.proveHostKeys(ctx.Value(ssh.ContextKeyConn).(*gossh.ServerConn), request.Payload)) // the link may be gone
	request.WantReply = false
	return true, nil
}

// awaitProof returns once any proof that is under way has been sent.
func (c *connection) awaitProof() {
	c.proving.Lock()
	defer c.proving.Unlock()
}

// proveHostKeys signs with each key that the client asks about, once at most.
func (s *Server) proveHostKeys(conn *gossh.ServerConn, payload []byte) (ok bool, proofs []byte) {
	keys := s.hostKeys()
	for asked := (wireString{Rest: payload}); len(asked.Rest) > 0; {
		if gossh.Unmarshal(asked.Rest, &asked) != nil {
			return false, nil
		}
		i := slices.IndexFunc(keys, func(key gossh.Signer) bool { return bytes.Equal(key.PublicKey().Marshal(), asked.Value) })
		if i < 0 {
			return false, nil
		}
		signature, err := sign(keys[i], gossh.Marshal(struct {
			Purpose      string
			Session, Key []byte
		}{proveHostKeys, conn.SessionID(), asked.Value}))
		if err != nil {
			return false, nil
		}
		proofs = append(proofs, gossh.Marshal(wireString{Value: gossh.Marshal(signature)})...)
		keys = slices.Delete(keys, i, i+1)
	}
	return true, proofs
}

// sign avoids SHA-1, which is an RSA key's default.
func sign(key gossh.Signer, data []byte) (*gossh.Signature, error) {
	if rsa, ok := key.(gossh.AlgorithmSigner); ok && key.PublicKey().Type() == gossh.KeyAlgoRSA {
		return rsa.SignWithAlgorithm(rand.Reader, data, gossh.KeyAlgoRSASHA512)
	}
	return key.Sign(rand.Reader, data)
}
