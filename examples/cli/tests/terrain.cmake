include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

# Terrain: a slope to the east, and a ridge across it.
file(WRITE ridge.asc "ncols 3\nnrows 4\nxllcorner -500\nyllcorner -500\ncellsize 1000\n"
  "-20 0 20\n-20 0 20\n600 600 600\n-20 0 20\n")
expect(0 "\"height_m\": -10.0" height --terrain ridge.asc --at 500,2500 --json)
expect(0 "550.0 +2450.0 +-9.00" height --terrain ridge.asc --at 005005 --grid-origin 0,3000 --northing-down)
expect(2 "off the map.*0.0 to 2000.0 east" height --terrain ridge.asc --at 5000,0)
expect(2 "under the ground" aim --weapon mk6 --terrain ridge.asc --from 0,1000,0 --to 0,0)
expect(0 "to 1050.0,2950.0,1.0.*Medium +high[^\n]*yes.*Medium +low[^\n]*terrain is in the way"
  aim --weapon sochor --terrain ridge.asc --from 1050,0 --to 010029)

expect(0 "from 0.0,1000.0,600.0" aim --weapon mk6 --terrain ridge.asc --from 0,1000,597 --to 1500,0)
expect(2 "surface is at 600.0 m" aim --weapon mk6 --terrain ridge.asc --from 0,1000,590 --to 1500,0)
expect(0 "750.0 +1950.0" height --terrain ridge.asc --at C4)

# The sea.
file(WRITE sea.asc "ncols 2\nnrows 3\nxllcenter 0\nyllcenter 0\ncellsize 2000\n-80 -80\n-80 -80\n10 10\n")
set(at_boat aim --weapon maaws --terrain sea.asc --from 1000,0 --to 1000,2300)
expect(0 "2300.0,0.0: .*low +6.421" ${at_boat})
expect(0 "2300.0,-80.0: .*low +4.405" ${at_boat} --sea-level none)

# Files that hold no scale. Each sample of the raw one is 20000, which is " N".
string(REPEAT " N" 9 samples)
file(WRITE flat.r16 "${samples}")
file(WRITE flat.raw "${samples}")
expect(0 "91.55" height --terrain flat.r16 --cell-size 1 --height-range 0,300 --at 1,1)
expect(2 "give --cell-size and --height-range" height --terrain flat.r16 --at 1,1)
expect(2 "give --first-row" height --terrain flat.raw --cell-size 1 --height-range 0,300 --at 1,1)
file(WRITE rows.json "[[1, 2], [3, 4]]")
expect(0 " 3.00" height --terrain rows.json --cell-size 1 --at 0,0)
expect(0 " 1.00" height --terrain rows.json --cell-size 1 --at 0,0 --first-row south)

file(WRITE noted.json "// My island\n[[1, 2], [3, 4]]")
expect(2 "take out the comment" height --terrain noted.json --cell-size 1 --at 0,0)
