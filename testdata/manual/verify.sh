git init -q -b main
mkdir -p .kiro/specs/loans .specbridge
echo '{"verification": {"commands": [{"name": "test", "argv": ["true"]}]}}' >.specbridge/config.json
cd .kiro/specs/loans
printf '# Requirements\n\n### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN a member has five loans THEN the system SHALL refuse a sixth\n' >requirements.md
printf '# Design\n\nThe limit is in `loans.go`.\n' >design.md
printf '# Tasks\n\n- [ ] 1.1 Count the loans\n  - _Requirements: 1.1_\n- [ ] 1.2 Refuse the sixth\n  - _Requirements: 1.1_\n' >tasks.md
cd -
git add -A
git commit -qm "Specify loans"
git update-ref refs/remotes/origin/main HEAD
for stage in requirements design tasks; do specjudge spec approve loans --stage $stage; done
echo 'package loans' >loans.go
