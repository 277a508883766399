<?xml version="1.0" encoding="UTF-8"?>
<antennas>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3320</x> <y>1010</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>9</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5180</x> <y>740</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>8.7</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7230</x> <y>1010</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>8.7</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>8800</x> <y>1480</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1550</x> <y>1900</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>9</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2640</x> <y>2660</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.1</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4530</x> <y>2030</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.7</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5960</x> <y>1910</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.1</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>8060</x> <y>2630</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.4</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>10230</x> <y>2060</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.7</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>11890</x> <y>2990</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.2</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1020</x> <y>3230</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2290</x> <y>3990</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.4</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4210</x> <y>3750</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>7.6</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6160</x> <y>3340</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.8</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7810</x> <y>4470</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.2</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>9550</x> <y>4390</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>9.3</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>10650</x> <y>3480</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>8.7</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>13110</x> <y>4250</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.3</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>930</x> <y>5080</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2510</x> <y>5590</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.6</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4580</x> <y>5590</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>7.6</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6140</x> <y>5070</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>9.1</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>0</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6140</x> <y>5070</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>9.1</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>120</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6140</x> <y>5070</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>9.1</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>240</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7300</x> <y>5910</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>7.1</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>50</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7300</x> <y>5910</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>7.1</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>170</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7300</x> <y>5910</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>7.1</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>290</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>11520</x> <y>4550</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>5.4</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1550</x> <y>6570</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.4</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3310</x> <y>6810</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.2</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6100</x> <y>6650</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>8.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>90</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6100</x> <y>6650</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>8.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>210</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6100</x> <y>6650</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>8.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>330</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7570</x> <y>7390</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>9.4</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>110</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7570</x> <y>7390</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>9.4</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>230</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>7570</x> <y>7390</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>9.4</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
    <type>directional</type> <direction>350</direction> <tilt>4</tilt> <beam_h>65</beam_h> <beam_v>14</beam_v>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>9180</x> <y>6200</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>6.7</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>11100</x> <y>6100</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>6.7</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>11490</x> <y>7410</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.1</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>12830</x> <y>6040</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>10</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>12880</x> <y>7370</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>6.7</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>1410</x> <y>8200</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.3</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2950</x> <y>8370</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>4.9</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>4780</x> <y>7860</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.6</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6430</x> <y>8750</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.1</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>9500</x> <y>7960</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>10700</x> <y>8960</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.7</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>2290</x> <y>9710</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.5</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3710</x> <y>9300</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.5</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5230</x> <y>9810</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>6780</x> <y>10180</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.6</power> <attenuationfactor>4</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>8110</x> <y>9500</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.4</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>9680</x> <y>9700</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.2</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>11140</x> <y>10320</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.8</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>12330</x> <y>9020</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>1.8</power> <attenuationfactor>3.8</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>3790</x> <y>10680</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.8</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>5910</x> <y>11180</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.8</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>8030</x> <y>11210</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>3.7</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
  <antenna>
    <mno_name>Aurora</mno_name> <x>9850</x> <y>11090</y> <z>30</z> <maxconnections>200</maxconnections>
    <power>2.9</power> <attenuationfactor>3.9</attenuationfactor> <Smin>-90</Smin> <Smid>-82</Smid> <SSteep>0.3</SSteep>
  </antenna>
</antennas>
