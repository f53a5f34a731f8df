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
func (s *Server) announceHostKeys(conn *gossh.ServerConn) {
	if !isOpenSSH(conn) {
		return
	}
	var list []byte
	for _, key := range s.hostKeys() {
		list = append(list, gossh.Marshal(wireString{Value: key.PublicKey().Marshal()})...)
	}
	_, _, _ = conn.SendRequest(listHostKeys, false, list) // a broken link shows in the next step
}

// proveHostKeys signs with each key that the client asks about, once at most.
func (s *Server) proveHostKeys(ctx ssh.Context, _ *ssh.Server, request *gossh.Request) (ok bool, proofs []byte) {
	conn, keys := ctx.Value(ssh.ContextKeyConn).(*gossh.ServerConn), s.hostKeys()
	for asked := (wireString{Rest: request.Payload}); len(asked.Rest) > 0; {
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
