include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

# An observer at 500,500 looks east, so "left" is north.
set(observed aim --weapon mk6 --from 0,0 --observer 500,500)
foreach(bearing 90 1600mil)
  expect(0 "to 1100.0,500.0,0.0" ${observed} --bearing ${bearing} --distance 600)
endforeach()
expect(0 "to 1200.0,550.0,0.0" ${observed} --bearing 90 --distance 600 --correct "add 100, left 50")
expect(0 "to 1150.0,520.0,10.0" ${observed} --to 1100,500 --correct "Add 100m left 50 m" --correct "drop50,right30,up10")
expect(0 "to 1019.6,500.0,300.0" ${observed} --bearing 90 --distance 600 --vertical-angle 30)
expect(0 "to 50.0,1100.0,0.0" aim --weapon mk6 --from 0,0 --to 0,1000 --correct "add 100 right 50")
expect(2 "write mils as in 1600mil" ${observed} --bearing 1600 --distance 600)
expect(2 "--correct takes" ${observed} --to 1100,500 --correct "add 1,000")
expect(2 "serve only --correct" ${observed} --to 1100,500)

# A corrected target stays on ground that rises 1 m in 10 to the east.
file(WRITE slope.asc "ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 2000\n0 200\n0 200\n")
expect(0 "to 1000.0,500.0,100.0" ${observed} --terrain slope.asc --bearing 90 --distance 600 --correct "drop 100")

# A battery. Alone the first gun would fire charge 1. The times are those of the parabola: 39.60 and 39.31 s.
set(pair aim --weapon mk6 --from 0,-1900 --from [2100,0,0] --to 0,0)
expect(0 "a common charge, time on target 39.60 s" ${pair})
expect(0 "" ${pair} --json)
json_between(2 2 solutions 0 charge)
json_between(0 0 solutions 0 delay_s)
json_between(0.290 0.292 solutions 1 delay_s)
expect(0 "" ${pair} --line 200@90 --json)
json_between(-50.001 -49.999 solutions 0 aim_east_m)
json_between(2049.999 2050.001 solutions 1 range_m)
expect(1 "\n1 +1900.0 .*1 of 3 guns cannot hit" ${pair} --from 9000,0)
expect(2 "several guns" aim --weapon mk6 --from 0,0 --to 0,1000 --line 200)
file(WRITE guns.csv "gun,x,y,heading,pitch,roll\nA,-50,0,0,5,0\nB,50,0,0,0,0\nC,-50,-50,,,\nD,50,-50,,,\n")
expect(0 "" aim --weapon sochor --guns guns.csv --to 0,5050 --area 200x200 --json)
json_between(-50.001 -49.999 solutions 0 aim_east_m)
json_between(5099.999 5100.001 solutions 0 aim_north_m)
json_between(4999.999 5000.001 solutions 3 aim_north_m)
json_between(56.05 56.06 solutions 0 elevation_deg)
with_file("name,x,y\nbarn,0,5000\nmill,900,5000\n" 0 "\nbarn,A,.*\nmill,D," aim --weapon sochor --guns guns.csv --csv --targets)

# A hull that leans 5 degrees to the right: the sine of the sight's elevation is sin 61.931 cos 5.
expect(0 "" aim --weapon sochor --from 0,0 --hull 90,0,5 --to 5000,0 --charge 1 --json)
json_between(61.52 61.53 solutions 1 elevation_deg)
json_between(-9.29 -9.28 solutions 1 traverse_deg)
json_between(61.93 61.94 solutions 1 true_elevation_deg)

# By the parabola's derivatives, 90% of these rounds fall in an ellipse 36.6 m long and 64.4 m wide.
set(scattered --speed 150 --arc high --spread 0.2,0.1 --speed-spread 0.2%)
expect(0 "holds 90% of the rounds" aim ${scattered} --from 0,0 --to 1500,0)
expect(0 "spread_length_m,spread_width_m" aim ${scattered} --from 0,0 --to 1500,0 --csv)
expect(0 "" aim ${scattered} --from 0,0 --to 1500,0 --json)
json_between(36.3 36.9 solutions 1 spread_length_m)
json_between(63.8 65.0 solutions 1 spread_width_m)
expect(0 "<th>long</th>" card ${scattered})
expect(2 "write decimal points" aim --weapon mk6 --from 0,0 --to 1500,0 --spread 0,5)

# A motor that burns throughout: 10 m/s^2 along the barrel for 10 s, at 100 m/s, with no gravity.
file(WRITE rocket.json [[{"arcshot_weapon": 1, "gravity": 0, "charges": [{"speed": 100}], "forces": {"motor": {"thrust": 10}}}]])
expect(0 "" aim --weapon rocket.json --from 0,0 --to 0,1500 --json)
json_between(9.999 10.001 solutions 0 time_s)
