apiVersion: v1
kind: Service
metadata:
  name: tokenizer
  namespace: tokenizer
spec:
  selector:
    app: tokenizer
  ports:
    - name: http
      port: 80
      targetPort: http
