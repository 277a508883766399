<?xml version="1.0" encoding="UTF-8"?>
<antennas>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3600</x> <y>1240</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>13</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5430</x> <y>750</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>15</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7470</x> <y>720</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>31</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2270</x> <y>1890</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>24</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3790</x> <y>2590</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5090</x> <y>2170</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6500</x> <y>1700</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>16</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7940</x> <y>2140</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>25</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>8880</x> <y>1610</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>5.2</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1120</x> <y>3030</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>5.4</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1200</x> <y>4440</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>19</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2480</x> <y>3330</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.1</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3490</x> <y>3740</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.1</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4380</x> <y>4140</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.8</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>90</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4380</x> <y>4140</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.8</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>210</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4380</x> <y>4140</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.8</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>330</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4790</x> <y>3260</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>0.93</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5300</x> <y>4170</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>5.5</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>40</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5300</x> <y>4170</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>5.5</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>160</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5300</x> <y>4170</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>5.5</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>280</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6040</x> <y>3030</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>8</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6110</x> <y>4330</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.6</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6880</x> <y>3800</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>5.7</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>9140</x> <y>3270</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>5.7</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>850</x> <y>5750</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>19</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2260</x> <y>5490</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>6.5</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2710</x> <y>4560</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>7.6</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3560</x> <y>5900</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.6</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3700</x> <y>4860</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>8.3</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>90</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3700</x> <y>4860</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>8.3</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>210</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3700</x> <y>4860</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>8.3</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>330</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4450</x> <y>5730</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.3</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>30</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4450</x> <y>5730</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.3</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>150</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4450</x> <y>5730</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.3</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>270</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4770</x> <y>5010</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.9</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>50</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4770</x> <y>5010</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.9</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>170</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4770</x> <y>5010</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.9</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>290</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5540</x> <y>5900</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>90</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5540</x> <y>5900</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>210</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5540</x> <y>5900</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>330</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5650</x> <y>5150</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.5</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>10</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5650</x> <y>5150</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.5</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>130</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5650</x> <y>5150</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.5</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>250</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6770</x> <y>5120</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.3</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7860</x> <y>5960</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.7</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7920</x> <y>4510</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>12</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>9190</x> <y>4770</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>20</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>680</x> <y>7300</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.5</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1830</x> <y>6880</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>5.3</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2930</x> <y>6480</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3930</x> <y>7230</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>6.5</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4710</x> <y>6580</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>6</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>20</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4710</x> <y>6580</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>6</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>140</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4710</x> <y>6580</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>6</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>260</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5810</x> <y>6770</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.7</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6620</x> <y>6070</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.1</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7030</x> <y>7180</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.8</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>9140</x> <y>6260</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>15</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1230</x> <y>8640</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>5.1</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2710</x> <y>7700</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.6</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3780</x> <y>8750</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>12</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4980</x> <y>7680</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6140</x> <y>7980</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7980</x> <y>7720</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>13</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>8650</x> <y>8960</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>12</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>9200</x> <y>7770</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>13</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2540</x> <y>9260</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>5.9</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5060</x> <y>9020</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>24</power> <attenuationfactor>4</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6320</x> <y>9310</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.5</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7430</x> <y>9150</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>6.1</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-85</Smin> <Smid>-77</Smid> <SSteep>0.3</SSteep>
  </antenna>
</antennas>
