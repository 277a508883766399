<?xml version="1.0" encoding="UTF-8"?>
<antennas>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5300</x> <y>4800</y> <z>45</z> <maxconnections>200</maxconnections>
    <power>20</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>0</direction> <tilt>2</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5300</x> <y>4800</y> <z>45</z> <maxconnections>200</maxconnections>
    <power>20</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>120</direction> <tilt>2</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5300</x> <y>4800</y> <z>45</z> <maxconnections>200</maxconnections>
    <power>20</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>240</direction> <tilt>2</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>12800</x> <y>8800</y> <z>45</z> <maxconnections>200</maxconnections>
    <power>20</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>30</direction> <tilt>2</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>12800</x> <y>8800</y> <z>45</z> <maxconnections>200</maxconnections>
    <power>20</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>150</direction> <tilt>2</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>12800</x> <y>8800</y> <z>45</z> <maxconnections>200</maxconnections>
    <power>20</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>270</direction> <tilt>2</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>19300</x> <y>12800</y> <z>45</z> <maxconnections>200</maxconnections>
    <power>20</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>60</direction> <tilt>2</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>19300</x> <y>12800</y> <z>45</z> <maxconnections>200</maxconnections>
    <power>20</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>180</direction> <tilt>2</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>19300</x> <y>12800</y> <z>45</z> <maxconnections>200</maxconnections>
    <power>20</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>300</direction> <tilt>2</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6300</x> <y>13800</y> <z>40</z> <maxconnections>200</maxconnections>
    <power>10</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>18800</x> <y>4300</y> <z>40</z> <maxconnections>200</maxconnections>
    <power>10</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>11800</x> <y>2600</y> <z>40</z> <maxconnections>200</maxconnections>
    <power>5</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>12800</x> <y>15400</y> <z>40</z> <maxconnections>200</maxconnections>
    <power>5</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2800</x> <y>9800</y> <z>40</z> <maxconnections>200</maxconnections>
    <power>5</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>21000</x> <y>8800</y> <z>40</z> <maxconnections>200</maxconnections>
    <power>3</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>15700</x> <y>6700</y> <z>40</z> <maxconnections>200</maxconnections>
    <power>2</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>9900</x> <y>12300</y> <z>40</z> <maxconnections>200</maxconnections>
    <power>2</power> <attenuationfactor>3.75</attenuationfactor> <Smin>-92</Smin> <Smid>-84</Smid> <SSteep>0.3</SSteep>
  </antenna>
</antennas>
