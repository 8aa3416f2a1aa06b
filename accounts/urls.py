from django.urls import path

from accounts.views import account, entrance, passwords, personal_data

app_name = "accounts"
urlpatterns = [
    path("", account.account, name="account"),
    path("signup/", entrance.SignUp.as_view(), name="signup"),
    path("login/", entrance.SignIn.as_view(), name="login"),
    path("logout/", entrance.leave, name="logout"),
    path("claim/", account.claim, name="claim"),
    path("download/", personal_data.download, name="download"),
    path("delete/", personal_data.delete, name="delete"),
    path("password/", passwords.ChangePassword.as_view(), name="password"),
    path("reset/", passwords.ResetPassword.as_view(), name="reset"),
    path("reset/<uidb64>/<token>/", passwords.ChooseNewPassword.as_view(), name="reset-confirm"),
]
