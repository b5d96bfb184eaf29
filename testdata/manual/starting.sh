finished_demo
mkdir docs
cp specs/reservations/prd.md docs
