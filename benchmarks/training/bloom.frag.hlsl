Texture2D scene : register(t1);
SamplerState linearClamp : register(s2);
cbuffer settings : register(b0) { float spread; float strength; int taps; }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  float2 size;
  scene.GetDimensions(size.x, size.y);
  float3 sum = scene.Sample(linearClamp, uv).rgb;
  for (int i = 1; i < taps; i++) {
    if (i > 16)
      return float4(sum, 0.0);
    sum += scene.Sample(linearClamp, uv + float2(spread * i, 0.0) / size).rgb * strength;
  }
  return float4(saturate(sum), 1.0);
}
