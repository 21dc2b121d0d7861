package settings

// approvalSecondsOfVersion1 was stored for every user who chose no limit of their own.
const approvalSecondsOfVersion1 = 30

// Upgrade replaces the defaults of the version that wrote the settings with today's.
func (s *Settings) Upgrade() {
	if s.Version < 2 && s.Limits.ApprovalSeconds == approvalSecondsOfVersion1 {
		s.Limits.ApprovalSeconds = 0
	}
}
