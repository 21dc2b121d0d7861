package storetest

import (
	"crypto/aes"
	"crypto/cipher"
)

// sampleKey seals the secrets in testdata/stored, since a browser's own key cannot be copied out. tests/support/storage.ts has it too.
const sampleKey = "the key of the stored samples..."

// sealer lays its bytes out as extension/storage/sealing.ts does.
func sealer() cipher.AEAD {
	block, _ := aes.NewCipher([]byte(sampleKey))   // the key has the right size
	aead, _ := cipher.NewGCMWithRandomNonce(block) // and the cipher is AES
	return aead
}

// Seal implements config.Storage.
func (*Memory) Seal(plain []byte) ([]byte, error) { return sealer().Seal(nil, nil, plain, nil), nil }

// Unseal implements config.Storage.
func (*Memory) Unseal(sealed []byte) ([]byte, error) { return sealer().Open(nil, nil, sealed, nil) }
