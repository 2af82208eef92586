include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

# Files of targets, as people save them.
set(aim_at aim --weapon mk6 --from 0,0 --csv --targets)
with_file("name,x,y,height\nbarn,100.5,1200,0\nmill,-300,400.25,12\n" 0 "\nbarn,1204.2,1,.*\nmill,500.2,1," ${aim_at})
string(ASCII 239 187 191 byte_order_mark)
foreach(saved
    "${byte_order_mark}Name;X;Y;Height (m)\r\nbarn;100,5;1.200;0\r\n;;;\r\nmill;-300;400,25;12"
    "Targets, day 2\n\nY\tNAME\tX\tZ\tnotes\n1200\tbarn\t100.5\t0\n\n400.25\tmill\t-300\t12\t\"a\nb\"\n"
    "name, x, y, z,\r\"barn\", 100.5, \"1,200.0\", 0,\rmill, -300, 400.25, +12,\r")
  file(WRITE given.csv "${saved}")
  expect_same(0 ${aim_at} given.csv)
endforeach()
with_file("grid\n003004\n999999\n" 1 "line 2,570.1,1,.*line 3,[^\n]*out_of_range.*1 of 2 targets" ${aim_at})
with_file("x,y\n1,200\n\n3,4oo\n" 2 "line 4: \"4oo\" under \"y\" is not a number" ${aim_at})
with_file("x,y\n100,5,200\n" 2 "line 2: It has 3 cells" ${aim_at})
with_file("x;y\n100;1.200\n" 2 "line 2: \"1.200\" under \"y\" could have a decimal mark" ${aim_at})
with_file("name,x,y\n\"barn,1,200\nmill,3,400\n" 2 "line 2: A quotation mark" ${aim_at})
with_file("x,y,z\n1,200,5\n3,400\n" 2 "line 3: It has no height" ${aim_at})
with_file("1,200\n" 2 "no header" ${aim_at})
with_file("x,y,heigth\n1,200,5\n" 0 "not using the columns \"heigth\"" ${aim_at})
with_file("A,1200,1500\nname,x,y\nB,1,200\n" 0 "not using line 1" ${aim_at})
with_file("x,y\n034,056\n" 2 "line 2: It could be metres" ${aim_at})
with_file("x,y\n1.2 km,0\n" 2 "\"1.2 km\" under" ${aim_at})
set(names "name,x,y\n=1+1,0,200\n<b>|*a*,0,200\n")
with_file("${names}" 0 "\n'=1\\+1,200.0" ${aim_at})
with_file("${names}" 0 "&#60.b&#62.\\\\\\|\\\\\\*a\\\\\\* " aim --weapon mk6 --from 0,0 --markdown --targets)

# What is easily read as something else.
with_file("name;x;y\nA;1,100;900\n" 2 "\"1,100\" under \"x\" could have" ${aim_at})
with_file("x,y,height (ft)\n1,200,5\n" 2 "must be in metres" ${aim_at})
with_file("name,x,y\nA,100,200\nB,200,300\nTotal,300,500\n" 0 "\nB,[^\n]*\narcshot: [^\n]*line 4, which is a total" ${aim_at})
set(howitzer aim --weapon sochor --from 3450,5650,40 --targets)
with_file("name,x,y,z\nBridge,4234,55,6789\n" 2 "6789 m up.*--y-up" ${howitzer})
with_file("name,x,height,z\nBridge,4234,55,6789\n" 0 " 1382.7 .* 34.541 " ${howitzer})
with_file("name,x,y,z\nBridge,4234,55,6789\n" 0 " 1382.7 " aim --weapon sochor --y-up --from 3450,40,5650 --targets)
with_file("easting,northing\n152,171\n" 2 "grid reference 152171" aim --weapon sochor --from 145165 --targets)
with_file("easting,northing\n152,171\n" 2 "grid reference 152171" aim --weapon sochor --from 14550,16550 --targets)
with_file("x,y,name\n100,200,A\n100,200,Sum\n" 0 "line 3, which is a total" ${aim_at})
with_file("id,no,target,gun,position,x,y\n7,1,barn,A,left flank,0,900\n" 0 "\nbarn,900.0," ${aim_at})
with_file("x_m,y_m\n152,171\n" 0 " 21807.7 " aim --weapon sochor --from 145165 --targets)

# Lists as players keep them. One bad row does not cost the others their solutions.
set(from_grid aim --weapon mk6 --from 034056 --csv --targets)
with_file("Target No,Target Grid,Target Altitude\nAB1001,045 061,30\n" 0 "\nAB1001,1208.3," ${from_grid})
with_file("name,grid\nA,45061\nB,4120633\n" 0 "\nA,1208.3,.*\nB,961.7,.*leading zero" ${from_grid})
with_file("name,position\nA,\"[4550,6150,0]\"\n" 0 "\nA,1208.3," ${from_grid})
foreach(bad "B,TBD" "B,\"045061" "B,045061,7")
  with_file("name,grid\nA,045061\n${bad}\nC,046061\n" 2 "\nA,1208.3,.*\nB,[^\n]*invalid_input[^\n]*line 3.*\nC,1300.0,"
    ${from_grid})
endforeach()
expect(0 "\nBrücke,1208.3," ${from_grid} ${CMAKE_CURRENT_LIST_DIR}/utf-16.txt)
string(ASCII 252 u_umlaut)
with_file("name;grid\nBr${u_umlaut}cke;045061\n" 0 ",1208.3,.*--encoding" ${from_grid})
expect(0 "\nBrücke,1208.3," ${from_grid} given.csv --encoding windows-1252)
expect(2 "is not known" ${from_grid} given.csv --encoding klingon)

# Output that is longer than any buffer is whole in every format.
string(REPEAT "0,1000\n" 600 rows)
set(many aim --weapon mk6 --from 0,0 --all --targets)
with_file("x,y\n${rows}" 0 "\nline 601 +1000.0 +2 +Far +high[^\n]*\n$" ${many})
expect(0 "" ${many} given.csv --json)
json_between(2 2 solutions 1199 charge)
json_between(2 2 rejected 2399 charge)

with_file("```csv\nname,x,y\nA,0,1000\n```\n" 0 "A +1000.0" aim --weapon mk6 --from 0,0 --targets)
